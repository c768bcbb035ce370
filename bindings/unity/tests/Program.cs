using System;
using System.Linq;
using System.Reflection;

namespace Hariko.Tests
{
    /// <summary>Runs every public static method of every class whose name ends in "Tests", or else the manual's examples.</summary>
    internal static class Program
    {
        /// <summary>The repository. Tests use its pinned hashes, and the programs in its build folder.</summary>
        public static string Root { get; private set; }

        private static int Main(string[] arguments)
        {
            if (arguments.Single() == "--manual")
            {
                Manual.Run();
                return 0;
            }
            Root = arguments.Single();
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .ToArray();
            int failures = 0;
            foreach (MethodInfo test in tests)
            {
                try
                {
                    test.Invoke(null, null);
                }
                catch (TargetInvocationException error)
                {
                    Console.WriteLine($"FAILED {test.DeclaringType.Name}.{test.Name}: {error.InnerException}");
                    ++failures;
                }
            }
            string runtime = System.Runtime.InteropServices.RuntimeInformation.FrameworkDescription;
            Console.WriteLine($"{tests.Length - failures} of {tests.Length} tests passed on {runtime}");
            return failures == 0 && tests.Length > 0 ? 0 : 1;
        }
    }
}
