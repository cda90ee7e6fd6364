import type { Metadata } from "next";

export { RegistryPage as default } from "@/components/registry/registry-page";

export const metadata: Metadata = { title: "Registry" };
