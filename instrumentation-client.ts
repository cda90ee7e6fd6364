/**
 * Next calls this when a navigation starts. nuqs writes a filter to the address after a short wait, and Next gives up
 * a navigation when the address changes under it. nuqs drops the writes that are waiting on `popstate`, and Next
 * ignores a `popstate` that has no state.
 */
export function onRouterTransitionStart() {
  dispatchEvent(new PopStateEvent("popstate"));
}
