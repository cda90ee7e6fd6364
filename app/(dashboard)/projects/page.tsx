import type { Metadata } from "next";

export { ProjectsPage as default } from "@/components/projects/projects-page";

export const metadata: Metadata = { title: "Projects" };
