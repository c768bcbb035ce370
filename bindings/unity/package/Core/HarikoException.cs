using System;
using System.Runtime.InteropServices;

namespace Hariko
{
    /// <summary>A call that the runtime refused. Its objects are as they were.</summary>
    public sealed class HarikoException : Exception
    {
        private HarikoException(string message, ErrorCode code, int index) : base(message)
        {
            Code = code;
            Index = index;
        }

        public ErrorCode Code { get; }

        /// <summary>The element of the input that is at fault, or -1.</summary>
        public int Index { get; }

        internal static void Throw(in Status status)
        {
            string cause = Marshal.PtrToStringAnsi(status.Message);
            int index = unchecked((int)status.Index);
            throw new HarikoException(index < 0 ? cause : $"{cause} (at index {index})", status.Error, index);
        }
    }
}
