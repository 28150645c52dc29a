#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Projsim
{
    /// <summary>The events of a log. A later native library may report more kinds.</summary>
    public enum EventKind
    {
        Fire, NoFire, Impact, Hit, Kill, End, Ricochet, Bounce, Penetrate, Splash, Push, Enter,
        Exit, Attach, Release, Rest, Lock, LoseLock, ContactLimit, Park, Trail, Effect, EffectEnd,
        Sound, Reaction, Interact, HitStop, Profile, Callback, DryFire, Reload, Signal, ActionStart,
        ActionEnd, ActionFail, Charge, Equip, Holster, SwapSet, ModeStart, ModeEnd, Mark, Combo,
        Block, TriggerEnter, TriggerExit, Runaway, Spawn, Remove, Move, Aim, Align, Heal, SetActive,
        SetState, Stat, Strafe, Portal, Teleport, Cloud, Pickup, Intercept, Deflect, Strike, Damage,
        SetTeam, SetLayer, Immune, Ignite, Recall, Armour,
    }

    public enum EndReason
    {
        None = -1,
        Impact, Lifetime, Distance, Bounds, Slope, NoGround, Proximity, Water, Portal, Struck,
        Pickup, ContactLimit, Detonated, Removed,
    }

    /// <summary>An event's commonest fields. A field that the event lacks is zero.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public readonly struct FlatEvent
    {
        public EventKind Kind { get; }
        EventFlag Flags { get; }
        /// <summary>The index of the target's hitbox, or -1.</summary>
        public int Hitbox { get; }
        public EndReason EndReason { get; }
        public ProjectileHandle Projectile { get; }
        public LauncherHandle Launcher { get; }
        public BodyHandle Target { get; }
        /// <summary>The projectile's type, in a Fire event.</summary>
        public ProjectileTypeHandle Type { get; }
        public double Time { get; }
        public Vec3 Position { get; }
        public Vec3 Normal { get; }
        public Vec3 Velocity { get; }
        public double Damage { get; }
        readonly double health;

        /// <summary>The health that the target has left, if the event says.</summary>
        public double? Health => (Flags & EventFlag.HasHealth) != 0 ? health : null;
        public bool IsCritical => (Flags & EventFlag.Critical) != 0;
        public bool IsMissed => (Flags & EventFlag.Missed) != 0;
    }

    [Flags]
    enum EventFlag { HasHealth = 1, Critical = 2, Missed = 4 }
}
