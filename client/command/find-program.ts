import { accessSync, constants, existsSync, statSync } from "node:fs";
import { delimiter, resolve } from "node:path";

/** The shell's statuses for a program that cannot be executed, and for one that does not exist. */
export const NOT_EXECUTABLE = 126;
export const NOT_FOUND = 127;

export class CannotStart extends Error {
  constructor(
    program: string,
    cause: string,
    readonly exitCode = NOT_EXECUTABLE,
  ) {
    super(`Cannot start "${program}": ${cause}.`);
  }
}

function isExecutable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The program's absolute path, so that a typing mistake shows before any task is claimed or key is made. */
export function findProgram(program: string): string {
  const isPath = program.includes("/");
  const folders = isPath ? ["."] : (process.env.PATH ?? "").split(delimiter);
  const found = folders.map((folder) => resolve(folder, program)).find(isExecutable);
  if (found) return found;
  if (isPath && existsSync(program)) throw new CannotStart(program, "it is not an executable file");
  const hint = /\s/.test(program)
    ? ". No shell reads the command, so give each argument as a word of its own"
    : "";
  throw new CannotStart(
    program,
    `${isPath ? "there is no such file" : "it is not on the PATH"}${hint}`,
    NOT_FOUND,
  );
}
