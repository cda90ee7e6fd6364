import type { Metadata } from "next";

export { HoldsPage as default } from "@/components/holds/holds-page";

export const metadata: Metadata = { title: "Holds" };
