import { request } from "node:http";

/** The answer to a POST that announces a body and never sends it. */
export function statusBeforeBody(server, path, headers) {
  return new Promise((resolve, reject) => {
    const post = request(server.url + path, {
      method: "POST",
      headers: { "content-type": "application/json", ...headers },
    });
    post.on("error", reject).on("response", ({ statusCode }) => {
      resolve(statusCode);
      post.destroy();
    });
    post.flushHeaders();
  });
}
