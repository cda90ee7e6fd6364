import type { Metadata } from "next";
import { Login } from "@/components/auth/login";

export const metadata: Metadata = { title: "Sign in" };

export default function Page() {
  return <Login />;
}
