"use client";

import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { SecretOnce } from "@/components/ui/copy";
import { Dialog } from "@/components/ui/dialog";

type SecretDialogProps = {
  title: string;
  label: string;
  value: string;
  onClose: () => void;
  children: ReactNode;
};

export function SecretDialog({ title, label, value, onClose, children }: SecretDialogProps) {
  const done = (
    <Button variant="primary" onClick={onClose}>
      Done
    </Button>
  );
  return (
    <Dialog title={title} description={children} onClose={onClose} footer={done}>
      <SecretOnce label={label} value={value} />
    </Dialog>
  );
}
