// `log` plays what game.c plays. `rules` checks what only C# has. Reals are logged in thousandths.
using System;
using System.Threading;
using Etho;

class Hooks : IScoutHooks, IRunnerHooks
{
    public bool IsQuiet;
    public Action InMoveTo;
    public int Aborts, Plays;
    int questions;

    static int Milli(double x) { return (int)((float)x * 1000f); }
    public static int Bit(bool truth) { return truth ? 1 : 0; }

    public void Play(string clip, bool loud)
    {
        Plays++;
        if (!IsQuiet) Console.WriteLine("play {0} {1}", clip, Bit(loud));
    }

    public bool Sees(ulong who, float within)
    {
        if (!IsQuiet) Console.WriteLine("sees {0} {1}", who, Milli(within));
        return ++questions % 3 == 0;
    }

    public NpcRoute Plan(NpcVec2 from)
    {
        if (!IsQuiet) Console.WriteLine("plan {0} {1}", Milli(from.X), Milli(from.Y));
        var route = new NpcRoute { Loops = true, Pause = TimeSpan.FromMilliseconds(7) };
        route.Stops[0] = from;
        route.Stops[1] = new NpcVec2 { X = from.Y, Y = -2.5f };
        return route;
    }

    public Status MoveTo(ref NpcMoveToMemory memory, NpcVec2 goal, NpcGait pace, ref TimeSpan spent)
    {
        if (!IsQuiet) Console.WriteLine("move_to {0} {1} {2} {3}", memory.Corner, Milli(goal.X), Milli(goal.Y), (int)pace);
        if (InMoveTo != null) InMoveTo();
        spent += new TimeSpan(50000000010);
        return ++memory.Corner == 4 ? Status.Success : Status.Running;
    }

    public void MoveToAbort(ref NpcMoveToMemory memory)
    {
        Aborts++;
        if (!IsQuiet) Console.WriteLine("abort {0}", memory.Corner);
    }

    public void Tell(ScoutShortArray3 marks, float nerve)
    {
        if (!IsQuiet) Console.WriteLine("tell {0} {1} {2}", marks[0], marks[2], Milli(nerve));
    }
}

static class Game
{
    static void Log()
    {
        var hooks = new Hooks();
        var agent = new ScoutAgent(hooks, 7) { Target = ulong.MaxValue - 1 };
        for (int frame = 0; frame < 60; frame++)
        {
            agent.SetMarks(frame % 3, (short)-frame);
            if (frame % 7 == 6) agent.RaiseHurt();
            for (int i = 0; frame % 25 == 2 && i < 5; i++)
                Console.WriteLine("raised {0}", Hooks.Bit(agent.RaiseOrder(new NpcVec2 { X = frame, Y = 0.5f }, NpcGait.Walk)));
            if (frame == 30)
            {
                byte[] save = agent.Save();
                agent = new ScoutAgent(hooks) { Tuning = new ScoutTuning(ScoutPreset.Hard) { Sight = 99 } };
                agent.Tuning.SetNerve(1, new ScoutNerveRow { X = agent.Tuning.GetNerve(1).X, Y = 3 });
                Console.WriteLine("loaded {0} {1}", save.Length, (int)agent.Load(save));
            }
            GC.Collect();
            Status status = agent.Tick(1 / 60f);
            agent.PhaseDraw();
            Console.WriteLine("{0} {1} {2} {3} {4} {5}", (int)status, Hooks.Bit(agent.In(ScoutState.Go)), agent.Spent.Ticks / 10,
                              agent.Tick_, Hooks.Bit(agent.Way.Loops), agent.Way.Pause.Ticks / 10);
        }
        agent.Stop();
    }

    static void Require(bool holds, string what)
    {
        if (!holds) throw new Exception(what);
    }

    static Exception Thrown(Action action)
    {
        try { action(); } catch (Exception error) { return error; }
        return null;
    }

    static long Allocated(ScoutAgent agent, int frames)
    {
        long before = GC.GetAllocatedBytesForCurrentThread();
        for (int frame = 0; frame < frames; frame++)
        {
            agent.Home = agent.Way.Stops[0];
            if (frame % 9 == 0) agent.RaiseHurt();
            if (frame % 20 == 0) agent.RaiseOrder(agent.Home, NpcGait.Run);
            agent.Tick(0.016);
            agent.PhaseDraw();
        }
        return GC.GetAllocatedBytesForCurrentThread() - before;
    }

    static void Rules()
    {
        var hooks = new Hooks { IsQuiet = true };
        var scout = new ScoutAgent(hooks);
        Allocated(scout, 100);
        Require(Allocated(scout, 10000) == 0 && hooks.Plays > 1000 && hooks.Aborts > 100, "a tick allocates");

        var own = new Hooks { IsQuiet = true };
        var runner = new RunnerAgent(own);
        own.InMoveTo = () => { throw new FormatException(); };
        Exception error = Thrown(() => runner.Tick());
        Require(error is FormatException && error.StackTrace.Contains("MoveTo"), "the exception is lost");
        own.InMoveTo = () => runner.Tick();
        Require(Thrown(() => runner.Tick()) is InvalidOperationException, "it ticks itself");
        own.InMoveTo = () => { GC.Collect(); scout.Tick(0.016); runner.Eager = false; runner.Stop(); };
        Require(runner.Tick() == Status.Failure && own.Aborts == 1 && !runner.Eager, "a hook cannot stop it");

        Require(Thrown(() => scout.GetMarks(3)) is ArgumentOutOfRangeException, "an index is not checked");
        Require(scout.Load(new byte[9]) == LoadResult.Refused && scout.Save(new byte[2]) == 0, "a bad buffer");
        scout.Spent = TimeSpan.MaxValue;
        Require(scout.Spent == TimeSpan.MaxValue, "an endless time ends");

        var others = new[] { new Hooks { IsQuiet = true }, new Hooks { IsQuiet = true } };
        var threads = Array.ConvertAll(others, each => new Thread(() => Allocated(new ScoutAgent(each), 20000)));
        Array.ForEach(threads, thread => thread.Start());
        Array.ForEach(threads, thread => thread.Join());
        Require(others[0].Plays == others[1].Plays && others[0].Plays > 0, "threads mix their hooks");
    }

    static void Main(string[] arguments)
    {
        Console.OutputEncoding = new System.Text.UTF8Encoding(false);
        if (arguments[0] == "log") Log(); else Rules();
    }
}
