/** The address of a page, with what it keeps in its query string. Empty values are left out. */
export function pageHref(path: string, view: Record<string, string | null | undefined>): string {
  const query = new URLSearchParams(
    Object.entries(view).flatMap(([name, value]) => (value ? [[name, value]] : [])),
  );
  return query.size > 0 ? `${path}?${query}` : path;
}

/** Opens the form of a project's budget, or of the fleet's. */
export function budgetHref(project: string | null): string {
  return pageHref("/projects", { project, budget: project ? "project" : "fleet" });
}

export function agentHref({ project, name }: { project: string; name: string }): string {
  return pageHref("/agents", { of: project, agent: name });
}
