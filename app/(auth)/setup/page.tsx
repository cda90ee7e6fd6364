import type { Metadata } from "next";
import { OneTimeLink } from "@/components/auth/one-time-link";

export const metadata: Metadata = { title: "Create the owner" };

export default function Page() {
  return <OneTimeLink />;
}
