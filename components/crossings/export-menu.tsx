"use client";

import { Download } from "lucide-react";
import { Button } from "@/components/ui/button";
import { Menu, MenuItem } from "@/components/ui/menu";
import { saveFrom } from "@/components/ui/save-file";
import type { CrossingFilter } from "./crossing-filters";

export function ExportMenu({ filter }: { filter: CrossingFilter }) {
  const download = (format: string) => saveFrom("/api/crossings/export", { ...filter, format });
  return (
    <Menu trigger={<Button icon={Download}>Export</Button>}>
      <MenuItem onSelect={() => download("csv")}>These crossings as CSV</MenuItem>
      <MenuItem onSelect={() => download("json")}>These crossings as JSON</MenuItem>
    </Menu>
  );
}
