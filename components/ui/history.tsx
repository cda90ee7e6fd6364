import { Button } from "./button";
import { Callout } from "./callout";
import { formatTime } from "./format";

type Pages = { data: { pages: unknown[] } | undefined };
type List = Pages & { isFetchingNextPage: boolean; fetchNextPage: () => unknown };

const isPaged = ({ data }: Pages) => (data?.pages.length ?? 0) > 1;

/** Options for a long history's infinite query. A refresh reads every loaded page again, so one that has been paged back stands still. */
export const STILL_WHEN_PAGED = {
  staleTime: ({ state }: { state: Pages }) => (isPaged(state) ? ("static" as const) : 0),
  gcTime: 0,
};

/** Says that such a list stands still. `what` is a plural. */
export function GoLive({ what, list, onClick }: { what: string; list: Pages; onClick: () => void }) {
  if (!isPaged(list)) return null;
  const action = (
    <Button size="sm" onClick={onClick}>
      Go live
    </Button>
  );
  return <Callout action={action}>New {what} are not shown while you look further back.</Callout>;
}

/** Follows a list whose search stopped short of a full page. */
export function SearchFurther({
  what,
  searchedBackTo,
  list,
}: {
  what: string;
  searchedBackTo: string;
  list: List;
}) {
  const action = (
    <Button size="sm" pending={list.isFetchingNextPage} onClick={() => list.fetchNextPage()}>
      Search further back
    </Button>
  );
  return (
    <Callout action={action}>
      Searched back to {formatTime(searchedBackTo)}. Older {what} may match too.
    </Callout>
  );
}
