"use client";

import { ResponsiveContainer, Sankey, type SankeyLinkProps, type SankeyNodeProps } from "recharts";
import { LANES } from "@/common/lanes";
import { formatCompact } from "@/components/ui/format";
import { LANE_LOOK } from "@/components/ui/lane";
import type { Outputs } from "@/server/api/trpc/router";
import { OUTCOME_LOOK } from "./crossing-parts";

export type Flow = Outputs["crossings"]["chart"]["flows"][number];

/** Where a refused call comes from. */
const NO_LANE = { label: "Direct", fill: OUTCOME_LOOK.blocked.fill };
const ORDER = [...LANES, null];

export default function FlowPlot({ flows, describe }: { flows: Flow[]; describe: (flow: Flow) => string }) {
  const from = ORDER.filter((lane) => flows.some(({ fromLane }) => fromLane === lane));
  const to = ORDER.filter((lane) => flows.some(({ toLane }) => toLane === lane));
  const lanes = [...from, ...to];
  const looks = lanes.map((lane) => (lane ? LANE_LOOK[lane] : NO_LANE));
  const links = flows.map(({ fromLane, toLane, count }) => ({
    source: from.indexOf(fromLane),
    target: from.length + to.indexOf(toLane),
    value: count,
  }));

  function node({ x, y, width, height, index }: SankeyNodeProps) {
    const isLeft = index < from.length;
    const textX = isLeft ? x - 8 : x + width + 8;
    const own = flows.filter(({ fromLane, toLane }) => (isLeft ? fromLane : toLane) === lanes[index]);
    const countOf = (outcome: Flow["outcome"]) =>
      own.reduce((sum, flow) => sum + (flow.outcome === outcome ? flow.count : 0), 0);
    const blocked = countOf("blocked");
    return (
      <g>
        <rect x={x} y={y} width={width} height={Math.max(height, 2)} rx={2} fill={looks[index]?.fill} />
        <text
          x={textX}
          y={y + height / 2 + (blocked > 0 ? -3 : 4)}
          textAnchor={isLeft ? "end" : "start"}
          className="fill-muted text-xs"
        >
          <tspan className="fill-fg font-medium">
            {looks[index]?.label} {formatCompact(countOf("crossed"))}
          </tspan>
          {blocked > 0 && (
            <tspan x={textX} dy={14}>
              +{formatCompact(blocked)} blocked
            </tspan>
          )}
        </text>
      </g>
    );
  }

  function link({ sourceX, sourceY, targetX, targetY, linkWidth, index }: SankeyLinkProps) {
    const flow = flows[index];
    const middleX = (sourceX + targetX) / 2;
    return (
      <path
        d={`M${sourceX},${sourceY} C${middleX},${sourceY} ${middleX},${targetY} ${targetX},${targetY}`}
        fill="none"
        stroke={flow && OUTCOME_LOOK[flow.outcome].fill}
        strokeWidth={Math.max(linkWidth, 1)}
        className="opacity-50 hover:opacity-80"
      >
        <title>{flow && describe(flow)}</title>
      </path>
    );
  }

  return (
    <ResponsiveContainer className="min-w-0">
      <Sankey
        data={{ nodes: looks.map(({ label }) => ({ name: label })), links }}
        node={node}
        link={link}
        sort={false}
        nodeWidth={6}
        nodePadding={28}
        accessibilityLayer={false}
        margin={{ top: 14, right: 84, bottom: 16, left: 84 }}
      />
    </ResponsiveContainer>
  );
}
