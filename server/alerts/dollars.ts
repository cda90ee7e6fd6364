const DOLLARS = new Intl.NumberFormat("en-US", { style: "currency", currency: "USD" });
const SMALL = new Intl.NumberFormat("en-US", {
  style: "currency",
  currency: "USD",
  maximumSignificantDigits: 2,
});

/** For a sentence: to the cent, unless that would hide the amount. */
export function dollars(nanos: bigint | null): string {
  const usd = Number(nanos) / 1e9;
  return (usd > 0 && usd < 0.01 ? SMALL : DOLLARS).format(usd);
}
