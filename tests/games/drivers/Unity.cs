// Stands in for the Unity editor, and for the parts of UnityEngine that the starter uses.
using System;
using System.Text.RegularExpressions;

namespace UnityEngine
{
    public struct Vector2 { public float x, y; }
    public struct Vector4 { public float x, y, z, w; }
    public struct Quaternion { public float x, y, z, w; }
    public struct Vector2Int { public int x, y; }
    public struct Vector3Int { public int x, y, z; }

    public struct Vector3
    {
        public float x, y, z;
        public Vector3(float x, float y, float z) { this.x = x; this.y = y; this.z = z; }
        public static Vector3 operator +(Vector3 a, Vector3 b) =>
            new Vector3(a.x + b.x, a.y + b.y, a.z + b.z);
    }

    public static class JsonUtility
    {
        public static T FromJson<T>(string json) where T : new()
        {
            var row = new T();
            foreach (var field in typeof(T).GetFields())
            {
                string pattern = field.Name + @""": ?(?:(true)|""((?:[^""\\]|\\.)*)"")";
                var found = Regex.Match(json, pattern).Groups;
                object text = Regex.Unescape(found[2].Value);
                field.SetValue(row, found[1].Success ? true : text);
            }
            return row;
        }
    }

    static class Editor
    {
        static void Main(string[] arguments)
        {
            string name = arguments[Array.IndexOf(arguments, "-executeMethod") + 1];
            int dot = name.LastIndexOf('.');
            Type.GetType(name.Remove(dot)).GetMethod(name.Substring(dot + 1)).Invoke(null, null);
        }
    }
}
