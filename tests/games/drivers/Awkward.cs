// Writes the rows that tests/games/writers expects, with the writer for Unity.
using System;
using System.Globalization;
using UnityEngine;

static class Awkward
{
    static void Main()
    {
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        string dump = Environment.GetEnvironmentVariable("DUMP");
        var trace = new Projsim.Trace(dump);
        var scenario = new Projsim.Scenario();
        scenario.Params.TryGetValue("text", out string text);
        trace.Tick(0);
        trace.State("scenario", ("text", text), ("seed", scenario.Seed));
        foreach (string json in scenario.Inputs[7])
        {
            Row row = JsonUtility.FromJson<Row>(json);
            trace.Input(row.input, ("text", row.text));
        }
        trace.State("floats", ("zero", -1 / double.PositiveInfinity), ("nan", double.NaN),
            ("high", float.PositiveInfinity), ("low", double.NegativeInfinity),
            ("whole", Math.Pow(2, 60)));
        trace.State("integers", ("low", long.MinValue), ("high", long.MaxValue),
            ("odd", (1L << 53) + 1), ("unsigned", ulong.MaxValue));
        trace.State("a \"b\"", ("text", "\"\\\n\t\u0001\vé😀"), ("flag", true),
            ("pos", new Vector3(0.1f, -2, 3)));
        trace.Tick(1);
        trace.Event("predicted", "a");
        trace.Tick(1);
        trace.Event("confirmed", "a", ("damage", 25));
        double large = 1.0 / 3, small = large;
        for (int tick = 2; tick < 1500; tick++, large *= -1.75, small /= 1.75)
        {
            trace.Tick(tick);
            trace.State("range", ("large", large), ("small", small));
        }
        if (dump != null)
        {
            trace.Tick(1500);
            System.Diagnostics.Process.GetCurrentProcess().Kill();
        }
        trace.Dispose();
    }

    public class Row { public string input = "", text = ""; }
}
