import type { ClientRequest } from "./wire";

/** Planning asks about every candidate before every attempt, but what depends only on the request is worked out once. */
export function oncePerRequest<Result extends object | string>(work: (request: ClientRequest) => Result) {
  return (request: ClientRequest): Result => {
    const { derived } = request.body;
    let result = derived.get(work) as Result | undefined;
    if (result === undefined) {
      result = work(request);
      derived.set(work, result);
    }
    return result;
  };
}
