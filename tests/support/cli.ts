import { execa } from "execa";
import { packagePath } from "@/common/package-root";
import { OWNER_TOKEN } from "./server";

/** Runs the built CLI against a server, as its owner, with a clean environment. It never rejects: check `exitCode`. */
export function runCli(server, args, { env, ...options } = {}) {
  return execa(process.execPath, [packagePath("dist", "cli.js"), ...args], {
    extendEnv: false,
    env: { PATH: process.env.PATH, LANEKEEPER_URL: server.url, LANEKEEPER_TOKEN: OWNER_TOKEN, ...env },
    reject: false,
    ...options,
  });
}
