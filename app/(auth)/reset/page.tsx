import type { Metadata } from "next";
import { OneTimeLink } from "@/components/auth/one-time-link";

export const metadata: Metadata = { title: "Choose a new password" };

export default function Page() {
  return <OneTimeLink />;
}
