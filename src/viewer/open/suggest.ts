import type { Description } from '../../analysis/explain/description.js';
import { explain } from '../../analysis/explain/explain.js';
import type { Effort } from '../../planner/effort.js';
import { evidenceText } from '../../report/explanation.js';
import type { Suggestion } from './viewed-level.js';

/** What `foothold explain` says of one level, ready to be tried. */
export async function suggest(description: Description, effort: Effort | undefined): Promise<Suggestion[]> {
  const { explanations } = await explain(description, effort);
  return Promise.all(
    explanations.map(async (explanation) => {
      const { summary, config } = explanation;
      const { level, profile } = await description.openWith(0, config);
      return { summary, evidence: evidenceText([level.name], explanation), config, level, profile };
    }),
  );
}
