import FlatQueue from 'flatqueue';

/** How far back a group falls for the ticks that it has wasted. */
export type WastePenalty = (wasted: number) => number;

/** Entries, or smaller groups, that fall back in the queue together. */
export class Group<Entry> {
  private readonly queue = new FlatQueue<Entry | Group<Entry>>();
  private members: Map<number, Group<Entry>> | undefined;
  private wasted = 0;
  private penalty = 0;
  /** Its place in its parent's queue. Any other place that it has there is stale. */
  private standing = Infinity;

  constructor(
    /** One for this group, and one for each depth below it. */
    private readonly penalties: readonly WastePenalty[],
    private readonly parent?: Group<Entry>,
    private readonly depth = 0,
  ) {}

  member(key: number): Group<Entry> {
    this.members ??= new Map();
    let group = this.members.get(key);
    if (!group) {
      group = new Group(this.penalties, this, this.depth + 1);
      this.members.set(key, group);
    }
    return group;
  }

  push(entry: Entry | Group<Entry>, priority: number): void {
    this.queue.push(entry, priority);
    this.standAt(priority + this.penalty);
  }

  /** The entry with the least priority, once the penalties of its groups are added. */
  pop(): Entry | undefined {
    return this.front() === Infinity ? undefined : this.popFront();
  }

  /** Whether this group, or one that it is in below `outer`, has a penalty. */
  hasWastedWithin(outer: Group<Entry>): boolean {
    return this !== outer && (this.wasted > 0 || (this.parent as Group<Entry>).hasWastedWithin(outer));
  }

  /** Counts ticks that led nowhere against this group and those that it is in. */
  waste(ticks: number): void {
    this.setWasted(this.wasted + ticks);
    this.parent?.waste(ticks);
  }

  /** Forgets the waste of this group and of those that it is in. */
  forgive(): void {
    if (this.wasted > 0) this.setWasted(0);
    if (this.queue.length > 0) this.standAt((this.queue.peekValue() as number) + this.penalty);
    this.parent?.forgive();
  }

  private popFront(): Entry {
    const first = this.queue.peek();
    return first instanceof Group ? first.popFront() : (this.queue.pop() as Entry);
  }

  private setWasted(ticks: number): void {
    this.wasted = ticks;
    this.penalty = this.penalties[this.depth]?.(ticks) ?? 0;
  }

  private standAt(priority: number): void {
    if (priority >= this.standing || !this.parent) return;
    this.standing = priority;
    this.parent.push(this, priority);
  }

  /** The priority of what is first. Groups move up at once but back only here, when they come to the front. */
  private front(): number {
    const { queue } = this;
    for (let first = queue.peek(); first !== undefined; first = queue.peek()) {
      const priority = queue.peekValue() as number;
      if (!(first instanceof Group)) return priority;
      const isCurrent = first.standing === priority;
      const now = isCurrent ? first.front() + first.penalty : Infinity;
      if (now <= priority) return priority;
      queue.pop();
      if (isCurrent) first.standing = now;
      if (now < Infinity) queue.push(first, now);
    }
    return Infinity;
  }
}
