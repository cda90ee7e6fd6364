const NANO_DIGITS = 9;
const NANOS_PER_USD = 10n ** BigInt(NANO_DIGITS);

/** Nano-dollars as an exact decimal string, with at least cents: `1.50`, `0.000012`. */
export function toUsd(nanos: bigint): string {
  if (nanos < 0n) return `-${toUsd(-nanos)}`;
  const fraction = (nanos % NANOS_PER_USD).toString().padStart(NANO_DIGITS, "0");
  return `${nanos / NANOS_PER_USD}.${fraction.replace(/0{1,7}$/, "")}`;
}

/**
 * Reads a non-negative decimal (`1.5`, `.25`, `2e-7`) below a billion dollars exactly. A part of a nano-dollar
 * rounds up, so that no charge becomes zero. Anything else is `undefined`.
 */
export function parseUsd(amount: string | number): bigint | undefined {
  const match = /^(?=\.?\d)(\d{0,30})(?:\.(\d{0,30}))?(?:e([+-]?\d{1,3}))?$/i.exec(String(amount).trim());
  if (!match) return undefined;
  const [, whole, fraction = "", exponent = "0"] = match;
  const digits = BigInt(`${whole}${fraction}`);
  const shift = NANO_DIGITS - fraction.length + Number(exponent);
  const scale = 10n ** BigInt(Math.abs(shift));
  const nanos = shift >= 0 ? digits * scale : (digits + scale - 1n) / scale;
  return nanos < NANOS_PER_USD * NANOS_PER_USD ? nanos : undefined;
}

/** An amount as people write it, perhaps with a currency or thousands marks. `1,000` has two readings, and gets neither. */
export function readTypedUsd(given: string | number) {
  const text = String(given)
    .trim()
    .replace(/^(US)?\$\s*|\s*(USD|\$)$/gi, "");
  const isAmbiguous = /^\d+,\d{1,3}$|^\d{1,3}(\.\d{3})+,\d+$/.test(text);
  const nanos = isAmbiguous
    ? undefined
    : parseUsd(/^\d{1,3}(,\d{3})+(\.\d*)?$/.test(text) ? text.replaceAll(",", "") : text);
  return { text, isAmbiguous, nanos };
}
