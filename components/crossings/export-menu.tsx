"use client";

import { Download } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import type { CrossingFilter } from "./crossing-filters";

/** The browser saves the stream itself, so no size of history has to fit in the page. */
export function ExportMenu({ filter }: { filter: CrossingFilter }) {
  function download(format: string) {
    const query = new URLSearchParams({ ...filter, utcOffsetH: String(filter.utcOffsetH), format });
    Object.assign(document.createElement("a"), {
      href: `/api/crossings/export?${query}`,
      download: "",
    }).click();
  }
  return (
    <Menu trigger={<Button icon={Download}>Export</Button>}>
      <MenuItem onSelect={() => download("csv")}>These crossings as CSV</MenuItem>
      <MenuItem onSelect={() => download("json")}>These crossings as JSON</MenuItem>
    </Menu>
  );
}
