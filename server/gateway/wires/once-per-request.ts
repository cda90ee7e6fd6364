import type { ClientRequest } from "./wire";

/** Planning asks about every candidate before every attempt, but what depends only on the request is worked out once. */
export function oncePerRequest<Result extends object | string>(work: (request: ClientRequest) => Result) {
  const results = new WeakMap<ClientRequest["body"], Result>();
  return (request: ClientRequest): Result => {
    let result = results.get(request.body);
    if (result === undefined) {
      result = work(request);
      results.set(request.body, result);
    }
    return result;
  };
}
