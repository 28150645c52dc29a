// Writes a trace for projsim, and reads the scenario that projsim asks the game to play.
// Outside Unity it is plain C#.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Projsim
{
    public sealed class Scenario
    {
        public readonly Dictionary<string, string> Params = new Dictionary<string, string>();
        public readonly ulong Seed;

        /// <summary>The rows of each tick, as JSON for JsonUtility.FromJson.</summary>
        public readonly ILookup<long, string> Inputs;

        public Scenario()
        {
            const string text = @"""((?:[^""\\]|\\.)*)""";
            string json = Read("PROJSIM_PARAMS");
            foreach (Match pair in Regex.Matches(json, @"[{,]\s*" + text + @":\s*" + text))
                Params[Regex.Unescape(pair.Groups[1].Value)] = Regex.Unescape(pair.Groups[2].Value);
            Seed = json == "" ? 0 : ulong.Parse(Digits(json, "seed"));
            Inputs = Read("PROJSIM_INPUTS").Split('\n').Where(row => row.Trim() != "")
                .ToLookup(row => long.Parse(Digits(row, "tick")));
        }

        static string Digits(string json, string name) =>
            Regex.Match(json, "\"" + name + @"""\s*:\s*(-?\d+)").Groups[1].Value;

        static string Read(string variable)
        {
            string path = Environment.GetEnvironmentVariable(variable);
            return string.IsNullOrEmpty(path) ? "" : File.ReadAllText(path);
        }
    }

    /// <summary>With no path and no PROJSIM_TRACE, every call does nothing.</summary>
    public sealed class Trace : IDisposable
    {
        StreamWriter file;
        long tick;

        public Trace(string path = null)
        {
            path = path ?? Environment.GetEnvironmentVariable("PROJSIM_TRACE");
            if (!string.IsNullOrEmpty(path)) file = new StreamWriter(path);
        }

        /// <summary>Starts a tick, or starts it again after a rollback. It flushes.</summary>
        public void Tick(long number)
        {
            tick = number;
            Write(Array.Empty<(string, object)>());
            file?.Flush();
        }

        public void Input(string source, params (string, object)[] fields) =>
            Write(fields, ("input", source));

        public void Event(string name, string entity, params (string, object)[] fields) =>
            Write(fields, ("event", name), ("entity", entity));

        public void State(string entity, params (string, object)[] fields) =>
            Write(fields, ("entity", entity));

        public void Dispose()
        {
            file?.Dispose();
            file = null;
        }

        void Write((string, object)[] fields, params (string, object)[] names)
        {
            if (file == null) return;
            file.Write("{\"tick\":" + Encode(tick));
            foreach (var field in names.Concat(fields))
                file.Write("," + Quote(field.Item1) + ":" + Encode(field.Item2));
            file.Write("}\n");
        }

        static string Encode(object value)
        {
            if (value == null) return "null";
            if (value is bool) return (bool)value ? "true" : "false";
            if (value is float || value is double) return EncodeDouble(Convert.ToDouble(value));
            if (value is string || value is char || value is Enum) return Quote(value.ToString());
            if (value.GetType().IsPrimitive || value is decimal)
                return Convert.ToString(value, CultureInfo.InvariantCulture);
            if (value is IDictionary map)
                return "{" + string.Join(",", map.Keys.Cast<object>().Select(key =>
                    Quote(Convert.ToString(key, CultureInfo.InvariantCulture)) + ":" +
                    Encode(map[key]))) + "}";
            if (value is IEnumerable items)
                return "[" + string.Join(",", items.Cast<object>().Select(Encode)) + "]";
#if UNITY_5_3_OR_NEWER
            if (value is UnityEngine.Vector2 a) return Encode(new[] { a.x, a.y });
            if (value is UnityEngine.Vector3 b) return Encode(new[] { b.x, b.y, b.z });
            if (value is UnityEngine.Vector4 c) return Encode(new[] { c.x, c.y, c.z, c.w });
            if (value is UnityEngine.Quaternion d) return Encode(new[] { d.x, d.y, d.z, d.w });
            if (value is UnityEngine.Vector2Int e) return Encode(new[] { e.x, e.y });
            if (value is UnityEngine.Vector3Int f) return Encode(new[] { f.x, f.y, f.z });
#endif
            // ToString() would round the numbers in it, and so hide a difference.
            throw new ArgumentException("a trace cannot hold a " + value.GetType());
        }

        static string EncodeDouble(double value)
        {
            // Mono drops the sign of -0, and a whole number of up to 64 bits needs every digit.
            double size = Math.Abs(value);
            if (size == Math.Floor(size) && size < 18446744073709551616.0)
                return (BitConverter.DoubleToInt64Bits(value) < 0 ? "-" : "") + (ulong)size + ".0";
            return value.ToString("G17", CultureInfo.InvariantCulture);
        }

        static string Quote(string text) =>
            "\"" + Regex.Replace(text, @"[\x00-\x1f""\\]",
                letter => "\\u" + ((int)letter.Value[0]).ToString("x4")) + "\"";
    }
}
