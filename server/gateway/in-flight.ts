/**
 * A set whose members come and go thousands of times a second. V8's own `Set` leaves each outgrown table pointing at
 * its members and at the next table, which carries every call, with its request, into the old generation.
 */
export class InFlight<Member> {
  private readonly slots: (Member | undefined)[] = [];
  private readonly vacant: number[] = [];

  get size(): number {
    return this.slots.length - this.vacant.length;
  }

  /** Returns what `remove` needs. */
  add(member: Member): number {
    const slot = this.vacant.pop() ?? this.slots.length;
    this.slots[slot] = member;
    return slot;
  }

  remove(slot: number): void {
    this.slots[slot] = undefined;
    this.vacant.push(slot);
  }

  *[Symbol.iterator](): Iterator<Member> {
    for (const member of this.slots) if (member) yield member;
  }
}
