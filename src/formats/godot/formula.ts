/** The value of a sum or product of numbers and known names, with brackets. Anything else is `NaN`. */
export function evaluate(formula: string, known: (name: string) => number | undefined): number {
  const plain = formula.replace(/\((float|double|int)\)|\bfloat(?=\()/g, '');
  const tokens = plain.match(/[\w.]+|\*\*|\S/g) ?? [];
  let at = 0;
  const take = (...marks: string[]) => (marks.includes(tokens[at] ?? '') ? tokens[at++] : undefined);
  function factor(): number {
    if (take('-')) return -factor();
    const word = tokens[at++] ?? '';
    let value = known(word) ?? (/^[\d.]/.test(word) ? Number(word.replace(/_|[fd]$/gi, '')) : Number.NaN);
    if (word === '(' || (/^(Mathf?\.)?(pow|sqrt)$/i.test(word) && take('('))) {
      value = sum() ** (take(',') ? sum() : /sqrt/i.test(word) ? 0.5 : 1);
      if (!take(')')) return Number.NaN;
    }
    return take('**') ? value ** factor() : value;
  }
  function product(): number {
    let value = factor();
    for (let mark = take('*', '/'); mark; mark = take('*', '/'))
      value = mark === '*' ? value * factor() : value / factor();
    return value;
  }
  function sum(): number {
    let value = product();
    for (let mark = take('+', '-'); mark; mark = take('+', '-')) value += mark === '+' ? product() : -product();
    return value;
  }
  const value = sum();
  return at === tokens.length ? value : Number.NaN;
}
