/** Stands in the ledger for the project of a model's test, which has none. No project can take the name. */
export const MODEL_TESTS = "(model tests)";
