import type { Column } from "@/components/ui/data-table";
import { formatCompact, formatDuration } from "@/components/ui/format";
import { LaneBadge } from "@/components/ui/lane";
import { RelativeTime } from "@/components/ui/relative-time";
import { None, Truncate } from "@/components/ui/text";
import { type Call, CallBadge, CallCost, tokensOf } from "./call-parts";
import { causeLabel } from "./cause";
import { Waterfall } from "./waterfall";

/** What most deserves a second line: why it ended, what it survived, or else what it asked for. */
function noteOn({ cause, attempts, droppedPin, requested }: Call): string | undefined {
  if (cause) return causeLabel(cause);
  if (attempts.length === 0) return "Nothing sent";
  const survived = new Set(attempts.flatMap((attempt) => (attempt.cause ? causeLabel(attempt.cause) : [])));
  if (survived.size > 0) return `After: ${[...survived].join(", ").toLowerCase()}`;
  if (droppedPin) return `Dropped the pin ${droppedPin}`;
  return requested === attempts.at(-1)?.model ? undefined : requested;
}

function Model({ call }: { call: Call }) {
  const last = call.attempts.at(-1);
  const note = noteOn(call);
  return (
    <div className="flex items-center gap-2">
      <div className="min-w-0 flex-1">
        <Truncate mono className="leading-4">
          {last?.model ?? call.requested}
        </Truncate>
        {note && <Truncate className="text-muted text-xs">{note}</Truncate>}
      </div>
      {last && <LaneBadge lane={last.lane} />}
    </div>
  );
}

function Tokens({ call }: { call: Call }) {
  const tokens = tokensOf(call);
  if (!tokens) return <None />;
  return (
    <span className="block text-xs">
      {formatCompact(tokens.input)} <span className="inline-block w-5 text-left text-muted">in</span>
      <br />
      {formatCompact(tokens.output)} <span className="inline-block w-5 text-left text-muted">out</span>
    </span>
  );
}

export const CALL_COLUMNS: Column<Call>[] = [
  {
    id: "outcome",
    header: "Outcome",
    width: "w-26",
    cell: (call) => (
      <>
        <CallBadge call={call} />
        <span className="mt-1 block text-muted text-xs sm:hidden">
          <RelativeTime at={call.startedAt} />
        </span>
      </>
    ),
  },
  { id: "model", header: "Model", width: "lg:w-[29%]", cell: (call) => <Model call={call} /> },
  {
    id: "caller",
    header: "Caller",
    hideBelow: "lg",
    cell: ({ project, agent }) => (
      <>
        <Truncate className="leading-4">{agent ?? project}</Truncate>
        {agent && <Truncate className="text-muted text-xs">{project}</Truncate>}
      </>
    ),
  },
  {
    id: "attempts",
    header: "Attempts",
    hideBelow: "xl",
    width: "w-36",
    cell: (call) => (
      <div className="grid grid-cols-[1.25rem_1fr] items-center text-muted tabular-nums">
        {call.attempts.length}
        {call.attempts.length > 0 && <Waterfall call={call} />}
      </div>
    ),
  },
  {
    id: "took",
    header: "Took",
    align: "right",
    width: "w-18",
    hideBelow: "lg",
    cell: ({ durationMs }) => (durationMs === null ? <None /> : formatDuration(durationMs)),
  },
  {
    id: "tokens",
    header: "Tokens",
    align: "right",
    width: "w-22",
    hideBelow: "xl",
    cell: (call) => <Tokens call={call} />,
  },
  {
    id: "cost",
    header: "Cost",
    align: "right",
    width: "w-21",
    hideBelow: "sm",
    cell: (call) => <CallCost call={call} />,
  },
  {
    id: "at",
    header: "When",
    align: "right",
    width: "w-22",
    hideBelow: "sm",
    cell: ({ startedAt }) => (
      <span className="text-muted">
        <RelativeTime at={startedAt} />
      </span>
    ),
  },
];
