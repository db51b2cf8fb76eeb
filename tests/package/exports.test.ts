import { resolve } from 'node:path';
import ts from 'typescript';
import { expect, it } from 'vitest';

const RUNTIME = `Actor BakedMap Body Bot BotEvent BotStatus Bounds Buttons FrameBudget InputError MapOptions Plan PlanStep Port Scale Target TileKind Units Vec WorkerMap`;
// Names may be added here. One that has been released may never be taken away.
const NAMES = {
  'src/index.ts': `
    Ability Actor ActorState BUILT_IN_MOVES Body Bot BotOptions BotEvent BotStatus Bounds Box Button Buttons Cell Character
    ChaseOptions CheckOptions CheckResult Checker Effort FileReader Finding FlyingActor FlyingBot FlyingBotOptions Foothold
    FootholdResult FrameBudget HeldInput Input InputError Landing Level LoadOptions LoadedLevel Move Observation PERSONAS Persona PersonaName PROFILES Pilot
    Plan PlanAction PlanMap PlanMapOptions PlanRouteOptions PlanStep Playback PlaytestOptions PlaytestResult Point
    Profile ProfileChanges ProfileSource Route RouteResult RouteStep Scale Situation Snapshot Target TargetResult
    TextLevelOptions Thing Tile TileKind TileLevelOptions TileMap Units Vec Verdict World WorldEvent changeProfile check checkRoute
    levelFromTiles loadLevel loadProfile memoryReader parseProfile parseTextLevel planRoute playInputs playtest predictLanding
    Bounded LiveDoor LiveLevel LiveLink LivePlatform Reported ReportedLink ThreatOptions
    Fit Recording RecordingOptions fitProfile readRecording
    BakedMap GameMapOptions MapOptions Port WorkerMap mapGame serveMap
    ExternalGame ExternalOptions GameInput
    Can PathOptions PlanningContext Platform buttonToward leapsTo playback pressing spotsWithin sprintButton takeOffsFrom walkTo`,
  'src/runtime.ts': RUNTIME,
  'src/runtime-full.ts': `${RUNTIME} Bounded LiveDoor LiveLevel LiveLink LivePlatform Reported ReportedLink ThreatOptions`,
  'src/node.ts': `OpenOptions OpenedLevel PoolOptions PoolResult checkLevels openLevel readFromDisk`,
  'src/viewer/index.ts': `ViewedLevel Viewer mountViewer`,
};

it.each(Object.entries(NAMES))('%s exports these values and types, and no others', (file, names) => {
  const program = ts.createProgram([resolve(file), resolve('src/agents/index.ts')], {
    noResolve: true,
    noLib: true,
    module: ts.ModuleKind.NodeNext,
  });
  const checker = program.getTypeChecker();
  const entry = checker.getSymbolAtLocation(program.getSourceFile(resolve(file)));
  expect(
    checker
      .getExportsOfModule(entry)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(names.trim().split(/\s+/).sort());
});
