"use client";

import { useMutation } from "@tanstack/react-query";
import { useEffect } from "react";
import { DEMO_EMAIL } from "@/common/demo";
import { AuthHeading } from "./auth-form";
import { signIn } from "./sign-in";

/** The page behind the demo's link: an ordinary sign-in, with the address's fragment as the password. */
export function DemoEntry() {
  const { mutate, isError } = useMutation({
    mutationFn: () => signIn(DEMO_EMAIL, location.hash.slice(1)),
    onError: () => {},
  });
  useEffect(() => {
    const enter = () => mutate();
    enter();
    // A newer link pasted into this tab differs only in its fragment, so the page does not load again.
    addEventListener("hashchange", enter);
    return () => removeEventListener("hashchange", enter);
  }, [mutate]);

  if (!isError) return <AuthHeading title="Opening the demo…" />;
  return (
    <AuthHeading title="This link opens no demo">
      Each start of <code>lanekeeper demo</code> prints a new link. Open the whole of the latest one.
    </AuthHeading>
  );
}
