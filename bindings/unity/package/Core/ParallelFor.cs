using System;
using System.Runtime.InteropServices;
using System.Threading;
using System.Threading.Tasks;

namespace Hariko
{
    /// <summary>IL2CPP knows this attribute by its name, and needs it on a method that native code calls.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) => Signature = signature;

        public Type Signature { get; }
    }

    internal partial struct ParallelFor
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void TaskFunction(IntPtr context, nuint index, uint worker);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void RunFunction(IntPtr user, nuint count, IntPtr task, IntPtr context);

        /// <summary>Runs the runtime's tasks on the thread pool.</summary>
        internal static ParallelFor Over(int threads) =>
            new ParallelFor { Run = Callback.Address, User = (IntPtr)threads, Workers = unchecked((uint)threads) };

        private static class Callback
        {
            private static readonly RunFunction Kept = Spread;
            internal static readonly IntPtr Address = Marshal.GetFunctionPointerForDelegate(Kept);

            [MonoPInvokeCallback(typeof(RunFunction))]
            private static void Spread(IntPtr threads, nuint count, IntPtr task, IntPtr context)
            {
                var run = Marshal.GetDelegateForFunctionPointer<TaskFunction>(task);
                int taken = 0;
                Parallel.For(0, (int)threads, worker =>
                {
                    for (nuint i; (i = (nuint)(Interlocked.Increment(ref taken) - 1)) < count;)
                    {
                        run(context, i, (uint)worker);
                    }
                });
            }
        }
    }
}
