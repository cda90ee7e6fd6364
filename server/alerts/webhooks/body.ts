import { ALERT_LOOKS, type AlertKind } from "@/common/alerts";
import type { Config } from "@/server/config";
import type { Row } from "@/server/db/types";

type Facts = Pick<Row.Alert, "id" | "at" | "message" | "project" | "model" | "callId" | "incidentId"> & {
  kind: AlertKind | "test";
};

const TEST_LOOK = { title: "Test", action: "Open settings", href: () => "/settings" };
const MAX_SLACK_TEXT = 3000;
const ZERO_WIDTH = "\u200B";

/** Slack reads `<…>` as a mention or a link; the servers that imitate it also read `@name` and a bare address. */
function defuse(text: string): string {
  return text
    .replace(/@|:(?=\/\/)/g, `$&${ZERO_WIDTH}`)
    .replaceAll("&", "&amp;")
    .replaceAll("<", "&lt;")
    .replaceAll(">", "&gt;")
    .slice(0, MAX_SLACK_TEXT)
    .toWellFormed();
}

function toSlack(title: string, message: string, link: string) {
  const text = defuse(message);
  return {
    // For notifications, and for servers that ignore blocks. They all leave a code span as it is.
    text: `${title}: \`${text.replaceAll("`", "'")}\` ${link}`,
    blocks: [
      { type: "header", text: { type: "plain_text", text: title } },
      { type: "section", text: { type: "plain_text", text, emoji: false } },
      { type: "context", elements: [{ type: "mrkdwn", text: link, verbatim: true }] },
    ],
    unfurl_links: false,
  };
}

/** What a delivery stores of its alert. */
export function toFacts({ id, kind, at, message, project, model, callId, incidentId }: Facts): string {
  return JSON.stringify({ id, kind, at, message, project, model, callId, incidentId });
}

/** What a webhook is sent about an alert. */
export function toBody(config: Config, webhook: Row.Webhook, facts: string): string {
  const alert: Omit<Facts, "at"> & { at: string } = JSON.parse(facts);
  const { id, kind, at, message, project, model, callId, incidentId } = alert;
  const { title, action, href } = kind === "test" ? TEST_LOOK : ALERT_LOOKS[kind];
  const url = (config.publicUrl ?? webhook.dashboardUrl) + href(alert);
  const data = { id, title, message, url, project, model, callId, incidentId };
  return JSON.stringify(
    webhook.format === "slack"
      ? toSlack(title, message, `<${url.replaceAll("&", "&amp;")}|${action}>`)
      : { type: `alert.${kind}`, timestamp: at, data },
  );
}
