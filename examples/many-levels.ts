// Checks generated levels on threads, and prints how hard each is.
import { PROFILES, parseTextLevel } from 'foothold';
import { checkLevels } from 'foothold/node';

const levels = [3, 5, 7].map((gap) => parseTextLevel(`S${'.'.repeat(gap + 2)}G\n##${'.'.repeat(gap)}##`));
await checkLevels(levels, PROFILES.basic, (result, index) => {
  console.log(index, 'error' in result ? result.error.message : (result.difficulty?.score ?? result.verdict));
});
