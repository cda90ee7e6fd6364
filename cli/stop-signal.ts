/** Under npm one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

/** Resolves at the first Ctrl-C or SIGTERM. A later one ends the process at once. */
export function stopSignal(): Promise<void> {
  return new Promise((resolve) => {
    let firstAtMs: number | undefined;
    const stop = () => {
      firstAtMs ??= Date.now();
      if (Date.now() - firstAtMs > ECHO_MS) process.exit(1);
      resolve();
    };
    process.on("SIGINT", stop).on("SIGTERM", stop);
  });
}
