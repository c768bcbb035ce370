using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;

namespace Hariko
{
    /// <summary>
    /// Keeps arrays where the runtime can read them, for structs that point to some: shapes, styles, images
    /// and models. Disposing it ends its slices; it can then be used again, without allocating.
    /// </summary>
    public sealed unsafe class Pins : IDisposable
    {
        private readonly List<GCHandle> pinned = new List<GCHandle>();
        private readonly List<IntPtr> copies = new List<IntPtr>();

        /// <summary>In place, for arrays of numbers, points and colours. Null gives an empty slice.</summary>
        public Slice<T> Pin<T>(T[] values) where T : unmanaged
        {
            if (values == null || values.Length == 0)
            {
                return default;
            }
            var pin = GCHandle.Alloc(values, GCHandleType.Pinned);
            pinned.Add(pin);
            return new Slice<T>((void*)pin.AddrOfPinnedObject(), values.Length);
        }

        /// <summary>A copy, for spans and for structs that cannot be pinned.</summary>
        public Slice<T> Copy<T>(ReadOnlySpan<T> values) where T : unmanaged
        {
            IntPtr memory = Marshal.AllocHGlobal(checked(values.Length * sizeof(T)));
            copies.Add(memory);
            values.CopyTo(new Span<T>((void*)memory, values.Length));
            return new Slice<T>((void*)memory, values.Length);
        }

        public void Dispose()
        {
            foreach (GCHandle pin in pinned)
            {
                pin.Free();
            }
            foreach (IntPtr memory in copies)
            {
                Marshal.FreeHGlobal(memory);
            }
            pinned.Clear();
            copies.Clear();
        }
    }
}
