// A player joins a duel and is shot in the head. Then a late input says that the player had ducked,
// so the game rolls back and plays those ticks again. docs/how-to/csharp.md says how to run it.
using System;
using Projsim;

if (args.Length != 2)
{
    Console.Error.WriteLine("usage: Example DUEL.baked RECORDING");
    return 2;
}

using var sim = Simulation.LoadFile(args[0]);
sim.RecordToFile(args[1]);

// The player is a copy of the scenario's "red", and stands 10 m in front of "blue".
BodyHandle player = sim.CreateBody(
    new BodyDef { Like = sim.FindBody("red"), Name = "player", Position = new Vec3(0, 0, 10) });
LauncherHandle gun = sim.FindLauncher("blue_gun");
sim.Step();

byte[]? saved = null;
int size = sim.Save(ref saved);
Console.WriteLine("guessing that the player stands:");
Play(crouch: 0);

sim.Restore(saved.AsSpan(0, size));
Console.WriteLine("knowing that the player ducked:");
Play(crouch: 0.6f);

sim.StopRecording();
Console.WriteLine($"digest {sim.Digest:x16}");
return 0;

void Play(float crouch)
{
    // The body and the head, in the order in which the scenario defines them.
    ReadOnlySpan<HitboxPose> skeleton = stackalloc[]
    {
        new HitboxPose(0, 0.8f - crouch, 0),
        new HitboxPose(0, 1.75f - crouch, 0),
    };
    sim.Fire(gun, new ShotDef { AimPoint = new Vec3(0, 1.75, 10) });
    for (int tick = 0; tick < 15; tick++)
    {
        sim.SetPose(new PoseDef { Body = player, Position = new Vec3(0, 0, 10) }, skeleton);
        sim.Step();
        foreach (ref readonly FlatEvent e in sim.GetEvents())
        {
            if (e.Kind != EventKind.Hit) continue;
            Console.WriteLine($"  hit in the {sim.GetHitboxName(e.Target, e.Hitbox)}");
        }
    }
    Console.WriteLine($"  health {sim.GetBody(player).Health}");
}
