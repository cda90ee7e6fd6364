/** A chart's code comes after its page. When the server has gone in between, the page must outlive that. */
export function MissingPlot() {
  return (
    <p className="relative z-10 grid h-full place-items-center bg-surface text-muted text-sm">
      Reload the page to see this chart.
    </p>
  );
}
