using System;
using System.Runtime.InteropServices;

namespace Hariko
{
    /// <summary>
    /// Owns one native object, which serves one thread at a time. The slices that it lends last until it
    /// next changes, is disposed, or is collected: keep it reachable while you read them.
    /// </summary>
    public abstract unsafe class Handle : SafeHandle
    {
        private protected Handle(IntPtr address) : base(IntPtr.Zero, true) => SetHandle(address);

        public override bool IsInvalid => handle == IntPtr.Zero;

        // Calls pass this and then GC.KeepAlive, which spares them SafeHandle's two atomic operations.
        internal static void* AddressOf(Handle owner)
        {
            if (owner == null)
            {
                return null;
            }
            if (owner.IsClosed)
            {
                ThrowDisposed(owner);
            }
            return (void*)owner.handle;
        }

        protected override bool ReleaseHandle()
        {
            Destroy((void*)handle);
            return true;
        }

        private protected abstract void Destroy(void* address);

        private static void ThrowDisposed(Handle owner) => throw new ObjectDisposedException(owner.GetType().Name);
    }
}
