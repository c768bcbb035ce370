using System;
using System.Runtime.InteropServices;

namespace Hariko
{
    /// <summary>A borrowed array: one that the runtime lends, or one from <see cref="Pins"/>.</summary>
    [StructLayout(LayoutKind.Sequential)]
    public unsafe struct Slice<T> where T : unmanaged
    {
        internal void* Data;
        internal nuint Count;

        internal Slice(void* data, int count)
        {
            Data = data;
            Count = (nuint)count;
        }

        public readonly int Length => checked((int)Count);

        public readonly ReadOnlySpan<T> Span => new ReadOnlySpan<T>(Data, Length);

        // These two avoid ReadOnlySpan's own, which Mono 6.8 cannot call.
        public readonly ref readonly T this[int index] => ref new Span<T>(Data, Length)[index];

        public readonly Enumerator GetEnumerator() => new Enumerator(this);

        public readonly T[] ToArray() => Span.ToArray();

        public static implicit operator ReadOnlySpan<T>(Slice<T> slice) => slice.Span;

        public struct Enumerator
        {
            private readonly Slice<T> slice;
            private int index;

            internal Enumerator(Slice<T> slice)
            {
                this.slice = slice;
                index = -1;
            }

            public readonly ref readonly T Current => ref slice[index];

            public bool MoveNext() => ++index < slice.Length;
        }
    }
}
