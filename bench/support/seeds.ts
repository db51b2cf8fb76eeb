/** The seed of the first random level. `SEED=5000` draws another set, and `SEED=new` one that nobody has seen. */
export const FIRST_SEED = process.env.SEED === 'new' ? Math.floor(Math.random() * 1e9) : Number(process.env.SEED ?? 0);

if (process.env.SEED) console.log(`Random levels from SEED=${FIRST_SEED}`);
