import type { Metadata } from "next";
import { HintsPage } from "@/components/hints/hints-page";

export const metadata: Metadata = { title: "Hints" };

export default function Page() {
  return <HintsPage />;
}
