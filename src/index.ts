// All that `foothold` offers. Every name here is a promise to keep it working, and a test pins the list.

// Bots
export * from './agents/index.js';
// Verdicts and playtests
export type { CheckOptions } from './analysis/check.js';
export { Checker } from './analysis/checker.js';
export type { CheckResult, Finding, FootholdResult, GameInput, TargetResult, Verdict } from './analysis/result.js';
export type { ExternalGame } from './external/external-game.js';
export { check, checkRoute, type ExternalOptions, playtest } from './external/in-process.js';
export { type GameMapOptions, mapGame } from './external/map-game/map-game.js';
// Profiles from logs of play
export { type Fit, fitProfile } from './fit/fit-profile.js';
// Levels
export { type FileReader, memoryReader } from './formats/file-reader.js';
export { levelFromTiles, type TileLevelOptions } from './formats/open/level-from-tiles.js';
export { type LoadedLevel, type LoadOptions, loadLevel } from './formats/open/load-level.js';
export { loadProfile, type ProfileSource, parseProfile } from './formats/profile/load-profile.js';
export { type Recording, type RecordingOptions, readRecording } from './formats/recording/read-recording.js';
export { parseTextLevel, type TextLevelOptions } from './formats/text/text-level.js';
export { Button, buttonToward, type HeldInput, type Input } from './game/input.js';
export type { Observation } from './game/observation.js';
export { type Pilot, playback, pressing } from './game/pilot.js';
export { InputError } from './level/input-error.js';
export type { Ability, Box, Cell, Level, Point, Thing } from './level/level.js';
export type { TileKind } from './level/tile-kind.js';
export { type Tile, TileMap } from './level/tile-map.js';
// Routes and moves
export type { Effort } from './planner/effort.js';
export { leapsTo } from './planner/flight/leaps-to.js';
export { spotsWithin } from './planner/flight/spots.js';
export { takeOffsFrom } from './planner/flight/take-offs.js';
export type { Foothold, Platform } from './planner/ground/foothold.js';
export { BUILT_IN_MOVES } from './planner/moves/index.js';
export { walkTo } from './planner/moves/walk.js';
export type { Move, PlanAction, Situation } from './planner/plan-action.js';
export { type PlanRouteOptions, planRoute } from './planner/plan-route.js';
export type { PlanningContext } from './planner/planning-context.js';
export type { Route, RouteResult, RouteStep } from './planner/route.js';
export { sprintButton } from './planner/steering.js';
export { PERSONAS, type Persona, type PersonaName } from './playtest/persona.js';
export type { PlaytestOptions } from './playtest/playtest.js';
export type { PlaytestResult } from './playtest/result.js';
// The controller and its profiles
export type { ActorState } from './sim/actor/actor-state.js';
export type { Character } from './sim/actor/character.js';
export { Can } from './sim/actor/compiled-profile.js';
export type { WorldEvent } from './sim/actor/events.js';
export { type Playback, playInputs } from './sim/play.js';
export { PROFILES } from './sim/profile/built-in.js';
export { changeProfile, type Profile, type ProfileChanges } from './sim/profile/profile.js';
export { type Snapshot, World } from './sim/world.js';
