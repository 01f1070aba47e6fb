// Just enough of Unity and Godot to run the manual's two components.
using System;
using System.Reflection;

namespace AOT
{
    public class MonoPInvokeCallbackAttribute : Attribute { public MonoPInvokeCallbackAttribute(Type type) { } }
}

namespace UnityEngine
{
    public struct Vector3 { public static float Distance(Vector3 a, Vector3 b) { return 5; } }
    public class Transform { public Vector3 position; }
    public class MonoBehaviour { public Transform transform = new Transform(); public int GetInstanceID() { return 1; } }
    public static class Time { public static float deltaTime = 0.02f; }
    public static class Debug { public static void Log(string text) { Console.WriteLine(text); } }
}

namespace Godot
{
    public struct Vector3 { public float DistanceTo(Vector3 other) { return 5; } }
    public class ExportAttribute : Attribute { }
    public static class GD { public static void Print(string text) { Console.WriteLine(text); } }
    public class Node3D
    {
        public Vector3 GlobalPosition;
        public virtual void _Ready() { }
        public virtual void _ExitTree() { }
        public virtual void _PhysicsProcess(double delta) { }
    }
}

static class Engines
{
    static void Main()
    {
        var component = new Sentry { player = new UnityEngine.Transform() };
        foreach (string message in new[] { "OnEnable", "Update", "OnDisable" })
            typeof(Sentry).GetMethod(message, BindingFlags.NonPublic | BindingFlags.Instance).Invoke(component, null);
        var node = new SentryNode { Player = new Godot.Node3D() };
        node._Ready();
        node._PhysicsProcess(0.02);
        node._ExitTree();
    }
}
