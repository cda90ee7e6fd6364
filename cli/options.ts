import { type Command, InvalidArgumentError } from "commander";

/** A parser for an option that takes a whole number. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (!/^\d+$/.test(text) || value < min || value > max)
      throw new InvalidArgumentError(`It takes a whole number from ${min} to ${max}.`);
    return value;
  };
}

/** In `run python evals.py --ceiling free` the option would go to Python, and the run would have no ceiling. */
export function refuseLateOptions(command: Command): void {
  const { args, options } = command;
  if (process.argv.at(-args.length - 1) === "--") return;
  const late = options.find(({ long }) => args.some((word) => word.split("=")[0] === long));
  if (late)
    command.error(
      `error: ${late.long} comes after the command. Put it first, or put -- before a command that takes it itself.`,
    );
}
