using System;
using System.Runtime.InteropServices;

namespace Hariko
{
    internal static partial class Native
    {
#if (UNITY_IOS || UNITY_TVOS || UNITY_WEBGL) && !UNITY_EDITOR
        private const string Library = "__Internal";
#else
        private const string Library = "hariko";
#endif

        // Runs before the first call, which a plug-in of another version would misread.
        static Native()
        {
            uint found = hariko_abi_version();
            if (found != HarikoApi.AbiVersion)
            {
                throw new InvalidOperationException(
                    $"The hariko plug-in has ABI version {found}, and this package needs {HarikoApi.AbiVersion}. " +
                    "Restart the editor after an update, or build the plug-in again.");
            }
        }
    }

    /// <summary>The functions that belong to no object.</summary>
    public static unsafe partial class HarikoApi
    {
        public static string Version => Marshal.PtrToStringAnsi((IntPtr)Native.hariko_version());
    }
}
