# Runs the tests that are particular to Windows as a new user with no administrator's rights, with the
# temporary folder where users may write but not relabel. It leaves that user behind, so it is for a
# machine that is thrown away, as the workflow's is.
$ErrorActionPreference = 'Stop'
if (-not $env:GITHUB_ACTIONS) { throw 'This script adds a user, and so runs only in the workflow.' }

$built = cargo test --locked --test cli --no-run --message-format json | ConvertFrom-Json
if ($LASTEXITCODE) { exit $LASTEXITCODE }
$tests = ($built | Where-Object { $_.target.name -eq 'cli' -and $_.executable }).executable

$password = ConvertTo-SecureString "Aa1-$(New-Guid)" -AsPlainText -Force
New-LocalUser -Name teacher -Password $password | Add-LocalGroupMember -Group Users
$temp = (New-Item -ItemType Directory "$env:SystemDrive\cairn-tmp").FullName
icacls $temp /inheritance:r /grant 'Administrators:(OI)(CI)F' 'teacher:(OI)(CI)M'
icacls $PWD /grant 'teacher:(OI)(CI)RX' /Q

# Another user's process does not inherit this one's environment.
Set-Content "$temp\test.cmd" @"
set "PATH=$env:PATH"
set "TMP=$temp"
set "TEMP=$temp"
set CI=
"$tests" windows:: commands:: > "$temp\log" 2>&1
"@
$teacher = [pscredential]::new('teacher', $password)
$run = Start-Process cmd -ArgumentList '/c', "$temp\test.cmd" -Credential $teacher -LoadUserProfile `
    -WorkingDirectory $temp -Wait -PassThru
Get-Content "$temp\log"
exit $run.ExitCode
