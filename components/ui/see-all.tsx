import { ButtonLink } from "./button";

/** Among the `actions` of a `Section` that shows only the first few of something. */
export function SeeAll({ href, children }: { href: string; children: string }) {
  return (
    <ButtonLink variant="ghost" size="sm" href={href} className="-mr-2.5">
      {children}
    </ButtonLink>
  );
}
