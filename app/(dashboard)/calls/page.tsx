import type { Metadata } from "next";

export { CallsPage as default } from "@/components/calls/calls-page";

export const metadata: Metadata = { title: "Calls" };
