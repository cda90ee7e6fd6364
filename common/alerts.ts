import { budgetHref, pageHref } from "./links";

/** Alerts about something that the dashboard shows for as long as it lasts, so that there is nothing to dismiss. */
const NOTICE_KINDS = [
  "incident_opened",
  "agents_stalled",
  "tasks_parked",
  "lane_suspended",
  "hold_old",
] as const;

export const ALERT_KINDS = [
  ...NOTICE_KINDS,
  "budget_low",
  "budget_exhausted",
  "task_budget",
  "run_budget",
  "unusual_spend",
  "free_model_charged",
  "charge_past_reservation",
  "lanes_unverified",
] as const;
export type AlertKind = (typeof ALERT_KINDS)[number];

export const WEBHOOK_FORMATS = ["slack", "json"] as const;

export function isNotice(kind: AlertKind): boolean {
  return NOTICE_KINDS.some((notice) => notice === kind);
}

type About = Record<"project" | "model" | "incidentId", string | null>;

const TO_BUDGET = { action: "Raise budget", href: ({ project }: About) => budgetHref(project) };
const TO_MODEL = { action: "Review model", href: ({ model }: About) => pageHref("/registry", { model }) };

/** What each kind is called, and the way to its fix. */
export const ALERT_LOOKS: Record<AlertKind, { title: string; action: string; href(about: About): string }> = {
  incident_opened: {
    title: "Crossing incident",
    action: "Review incident",
    href: ({ incidentId }) => pageHref("/crossings", { incident: incidentId }),
  },
  agents_stalled: {
    title: "Stalled agents",
    action: "Show agents",
    href: ({ project }) => pageHref("/agents", { state: "stalled", project }),
  },
  tasks_parked: {
    title: "Parked tasks",
    action: "Show tasks",
    href: ({ project }) => pageHref("/tasks", { state: "parked", project }),
  },
  lane_suspended: { title: "Lane suspended", ...TO_MODEL },
  hold_old: { title: "Old hold", action: "Show holds", href: () => "/holds" },
  budget_low: { title: "Budget low", ...TO_BUDGET },
  budget_exhausted: { title: "Budget exhausted", ...TO_BUDGET },
  task_budget: {
    title: "A task's budget",
    action: "Show tasks",
    href: ({ project }) => pageHref("/tasks", { project }),
  },
  run_budget: {
    title: "A run's budget",
    action: "Show runs",
    href: ({ project }) => pageHref("/runs", { project }),
  },
  unusual_spend: {
    title: "Unusual spend",
    action: "See who",
    href: ({ project }) => pageHref("/spend", { days: "7", project, by: project && "agent" }),
  },
  free_model_charged: { title: "Free model charged", ...TO_MODEL },
  charge_past_reservation: { title: "Charge past its reservation", ...TO_MODEL },
  lanes_unverified: { title: "Lanes unverified", action: "Verify", href: () => "/registry?lane=unverified" },
};
