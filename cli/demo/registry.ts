/** The demo's registry file. No name in it is a real model's, since its prices are invented. */
export function demoRegistry(urlOf: (provider: string) => string, today: string) {
  const model = (id: string, fields: object) => ({
    id,
    provider: id.split(":")[0],
    context_window: 131_072,
    max_output_tokens: 8192,
    ...fields,
  });
  const local = { cost_lane: "local", evidence: "Weights on our own GPU", verified_at: today };
  const free = { cost_lane: "free", evidence: "Free tier, no card on file", verified_at: today };
  const paid = { cost_lane: "paid", evidence: "The provider's price list", verified_at: today };
  // With no retry, the fake provider's failures show as crossings.
  const chain = (...models: string[]) => ({ models, retries: 0 });

  return {
    version: 1,
    providers: {
      "gpu-box": { base_url: urlOf("gpu-box"), own_hardware: true },
      "free-cloud": { base_url: urlOf("free-cloud") },
      "metered-cloud": { base_url: urlOf("metered-cloud") },
    },
    models: [
      model("gpu-box:coder-30b", local),
      model("gpu-box:small-8b", local),
      model("free-cloud:open-70b", free),
      model("free-cloud:quick-12b", free),
      model("metered-cloud:mini", { ...paid, price_in: 0.4, price_out: 1.6 }),
      model("metered-cloud:frontier", { ...paid, price_in: 3, price_out: 15 }),
      model("free-cloud:new-preview:free", {}),
    ],
    chains: {
      coder: chain("gpu-box:coder-30b", "free-cloud:open-70b", "metered-cloud:frontier"),
      summarize: chain("gpu-box:small-8b", "metered-cloud:mini"),
      research: chain("free-cloud:quick-12b", "metered-cloud:mini"),
      review: chain("metered-cloud:frontier", "free-cloud:open-70b"),
    },
  };
}
