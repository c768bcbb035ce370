using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;

namespace Hariko.Bench
{
    /// <summary>Answers bench_bindings, as ../worker.h describes.</summary>
    internal static class Worker
    {
        private const int ProcessCpuClock = 2;

        private static void Main()
        {
            var prepared = new Dictionary<(string, int), Func<int>>();
            for (string line; (line = Console.ReadLine()) != null;)
            {
                string[] words = line.Split(' ');
                int size = int.Parse(words[1], CultureInfo.InvariantCulture);
                int rounds = int.Parse(words[2], CultureInfo.InvariantCulture);
                if (!prepared.TryGetValue((words[0], size), out Func<int> round))
                {
                    round = prepared[(words[0], size)] = Cases.Prepare(words[0], size);
                }
                int count = 0;
                long start = CpuNanoseconds();
                for (int i = 0; i < rounds; ++i)
                {
                    count = round();
                }
                Console.WriteLine($"{CpuNanoseconds() - start} {count}");
            }
        }

        private static unsafe long CpuNanoseconds()
        {
            long* time = stackalloc long[2];
            _ = clock_gettime(ProcessCpuClock, time);
            return time[0] * 1_000_000_000 + time[1];
        }

        [DllImport("libc.so.6")]
        private static extern unsafe int clock_gettime(int clock, long* time);
    }
}
