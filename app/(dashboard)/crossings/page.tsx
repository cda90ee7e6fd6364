import type { Metadata } from "next";

export { CrossingsPage as default } from "@/components/crossings/crossings-page";

export const metadata: Metadata = { title: "Crossings" };
