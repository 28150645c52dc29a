// Plays one scenario for projsim. Put your own game in place of the archer and the knight.
// The editor is not in play mode here, so call your game's step, and Physics.Simulate, yourself.
using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using UnityEngine;

namespace Projsim
{
    public static class Harness
    {
        const float Speed = 0.5f; // In metres per tick.
        const int Damage = 40;

        [Serializable]
        public class Row
        {
            public string input;
            public bool fire;
        }

        public static void Play()
        {
            var scenario = new Scenario(); // Seed your random numbers with its Seed.
            float range = float.Parse(scenario.Params["range"], CultureInfo.InvariantCulture);
            var arrows = new SortedDictionary<string, Vector3>(StringComparer.Ordinal);
            int hp = 100;
            using (var trace = new Trace())
            {
                for (int tick = 0; tick < 120; tick++)
                {
                    trace.Tick(tick);
                    foreach (string json in scenario.Inputs[tick])
                    {
                        Row row = JsonUtility.FromJson<Row>(json);
                        trace.Input(row.input, ("fire", row.fire));
                        if (row.fire) arrows["arrow" + tick] = new Vector3(0, 1, 0);
                    }
                    foreach (string name in arrows.Keys.ToList())
                    {
                        arrows[name] += new Vector3(0, 0, Speed);
                        trace.State(name, ("pos", arrows[name]));
                        if (arrows[name].z < range) continue;
                        arrows.Remove(name);
                        hp -= Damage;
                        trace.Event("hit", name, ("target", "knight"), ("damage", Damage));
                        if (hp <= 0) trace.Event("kill", name, ("target", "knight"));
                    }
                    trace.State("knight", ("pos", new Vector3(0, 1, range)), ("hp", hp));
                }
            }
        }
    }
}
