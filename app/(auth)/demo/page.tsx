import type { Metadata } from "next";
import { DemoEntry } from "@/components/auth/demo-entry";

export const metadata: Metadata = { title: "Demo" };

export default function Page() {
  return <DemoEntry />;
}
