import type { Metadata } from "next";
import { OneTimeLink } from "@/components/auth/one-time-link";

export const metadata: Metadata = { title: "Join" };

export default function Page() {
  return <OneTimeLink />;
}
